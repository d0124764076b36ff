import type { Cli } from '../options.ts'

export function addComparisonCommands(_cli: Cli): void {}
