/** Arguments and options that several commands share. */
import { Argument, InvalidArgumentError, Option, type Command } from '@commander-js/extra-typings'
import { baseAddress } from '../../shared/exports.ts'
import { reportFormat } from '../../shared/views/comparison.ts'
import type { Workspace } from '../features/workspace.ts'
import type { Printable } from './output.ts'

/** What a file of commands is given. */
export interface Cli {
  readonly workspace: Workspace
  /** Adds a command that has `--json`. */
  readonly command: (name: string, summary: string) => Command<[], { json?: true }>
  readonly print: (result: Printable) => void
}

/** Gives a `Cli` whose commands `relata --help` lists under this heading. */
export const under = (heading: string, cli: Cli): Cli => ({
  ...cli,
  command: (name, summary) => cli.command(name, summary).helpGroup(`${heading}:`),
})

export const projectArgument = () => new Argument('<project>', 'the project file, NAME.relata')

export const encodingOption = () =>
  new Option('--encoding <name>', 'the encoding of files that are not UTF-8, such as windows-1252')

export const outOption = () => new Option('--out <path>', 'where to write').makeOptionMandatory()

export const baseOption = () =>
  new Option('--base <address>', 'where the addresses of RDF begin; the project keeps it').argParser(
    (text) => {
      const { data, error } = baseAddress.safeParse(text)
      if (error) throw new InvalidArgumentError(error.issues[0]?.message ?? '')
      return data
    },
  )

export const runOption = () =>
  new Option('--run <id>', 'the number that train printed').argParser(wholeNumber(1)).makeOptionMandatory()

export const seedOption = (summary = 'the random seed') =>
  new Option('--seed <number>', summary).argParser(wholeNumber(0)).default(1)

export const reportFormatOption = () =>
  new Option('--format <format>', 'html is one file; the others fill a folder')
    .choices(reportFormat.options)
    .default('html' as const)

/** An option whose values are gathered in a list. */
export const repeatedOption = <Flags extends string, Value>(
  flags: Flags,
  summary: string,
  parse: (text: string) => Value,
) =>
  new Option(flags, `${summary}; may be repeated`).argParser((text, earlier: Value[] | undefined) => [
    ...(earlier ?? []),
    parse(text),
  ])

export const setOption = () =>
  new Option('--set <key=value>', 'one of the settings below; may be repeated').argParser(
    (pair, settings: Record<string, string> | undefined) => {
      const [, key, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? []
      if (key === undefined || value === undefined) throw new InvalidArgumentError('It should be KEY=VALUE.')
      return { ...settings, [key]: value }
    },
  )

export const wholeNumber =
  (least: number, most = Infinity) =>
  (text: string) => {
    if (/^\d{1,15}$/.test(text) && least <= Number(text) && Number(text) <= most) return Number(text)
    const range = most === Infinity ? `${least} or more` : `from ${least} to ${most}`
    throw new InvalidArgumentError(`It should be a whole number, ${range}.`)
  }

export function fraction(text: string): number {
  if (!/^\d*\.?\d+$/.test(text) || Number(text) > 1)
    throw new InvalidArgumentError('It should be a number from 0 to 1.')
  return Number(text)
}
