export type { Command } from './command.ts'
export { useCommand, useCommands, useEnabledCommands, useKeys, useRunCommand } from './hooks.ts'
