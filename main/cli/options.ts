/** Arguments and options that several commands share. */
import { Argument, InvalidArgumentError, Option, type Command } from '@commander-js/extra-typings'
import type { Workspace } from '../services/workspace.ts'
import type { Printable } from './output.ts'

/** What a file of commands is given. */
export interface Cli {
  readonly workspace: Workspace
  /** Adds a command that has `--json`. */
  readonly command: (name: string, summary: string) => Command<[], { json?: true }>
  readonly print: (result: Printable) => void
}

export const projectArgument = () => new Argument('<project>', 'the project file, NAME.relata')

export const encodingOption = () =>
  new Option('--encoding <name>', 'the encoding of files that are not UTF-8, such as windows-1252')

export const outOption = () => new Option('--out <path>', 'where to write').makeOptionMandatory()

export const setOption = () =>
  new Option('--set <key=value>', 'a setting; may be repeated').argParser(
    (pair, settings: Record<string, string> | undefined) => {
      const [, key, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? []
      if (key === undefined || value === undefined) throw new InvalidArgumentError('It should be KEY=VALUE.')
      return { ...settings, [key]: value }
    },
  )

export const wholeNumber = (least: number) => (text: string) => {
  if (!/^\d{1,15}$/.test(text) || Number(text) < least)
    throw new InvalidArgumentError(`It should be a whole number, ${least} or more.`)
  return Number(text)
}
