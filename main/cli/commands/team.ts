import type { Cli } from '../options.ts'

export function addTeamCommands(_cli: Cli): void {}
