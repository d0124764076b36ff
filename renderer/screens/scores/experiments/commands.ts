import type { Command } from '../../../commands/command.ts'

export const commands: readonly Command[] = []
