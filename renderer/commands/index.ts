export { useCommand, useCommands, useEnabledCommands, useRunCommand } from './hooks.ts'
