import type { Cli } from '../options.ts'

export function addExperimentsCommands(_cli: Cli): void {}
