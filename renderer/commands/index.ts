export type { Command } from './command.ts'
export { useCommand, useCommands, useKeys, useRunCommand } from './hooks.ts'
