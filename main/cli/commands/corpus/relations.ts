/** The command that lists and edits a project's relations. */
import { createRelationNamer } from '../../../../shared/relations.ts'
import { countStandingFacts } from '../../../../shared/views/facts.ts'
import { projectArgument, under, wholeNumber, type Cli } from '../../options.ts'
import { table, warn } from '../../output.ts'
import { readingOption, warnOfMissingSlots } from './readings.ts'

const splitAtCommas = (text: string) =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean)

/** A type may be defined later, so a misspelt one cannot be refused. */
function warnOfUnknownTypes(types: readonly string[], known: readonly string[]): void {
  if (known.length === 0) return
  for (const type of new Set(types).difference(new Set(known)))
    warn(`The project has no entity type "${type}" yet. It has ${known.join(', ')}.`)
}

export function addRelationCommands(cli: Cli): void {
  const { workspace, command, print } = under('Corpus', cli)
  command('relations', 'list the relations; given a name, add or change that one first')
    .addArgument(projectArgument())
    .argument('[name]', 'the relation to add or change')
    .option('--head <types>', 'the mention types that its head may have, with commas between', splitAtCommas)
    .option('--tail <types>', 'the mention types that its tail may have, with commas between', splitAtCommas)
    .option('--symmetric', 'it holds both ways, so its labels have no direction')
    .option('--no-symmetric', 'it has a direction')
    .addOption(readingOption())
    .option('--guideline <text>', 'tells annotators when the relation holds')
    .option('--key <digit>', 'the digit that labels it', wholeNumber(1, 9))
    .option('--rename <name>', 'its new name; files that use the old one still import')
    .option('--merge-into <name>', 'give its labels and facts to this other relation')
    .option('--remove', 'set it aside, with its labels')
    .option('--restore', 'bring back one that was removed')
    .action(async (project, name, options) => {
      const { json: _json, ...asked } = options
      if (name === undefined && Object.keys(asked).length > 0)
        warn('Nothing is changed: name the relation to add or change, after the project.')
      warnOfMissingSlots(asked.reading)
      await workspace.open(project)
      if (name !== undefined) {
        const old = (await workspace.invoke('relations.list', {})).find((relation) => relation.name === name)
        const { head: headTypes, tail: tailTypes, rename, mergeInto, remove, restore, ...fields } = asked
        const removed = remove ?? (restore && false)
        const changes = Object.entries<unknown>({ ...fields, headTypes, tailTypes, removed }).filter(
          ([, value]) => value !== undefined,
        )
        const relation = { ...old, ...Object.fromEntries(changes), name: rename ?? name }
        if (mergeInto !== undefined)
          await workspace.invoke('relations.merge', { name, into: mergeInto, reversed: false })
        else if (old || rename !== undefined || removed !== undefined)
          await workspace.invoke('relations.update', { name, relation })
        else await workspace.invoke('relations.add', relation)
        const known = (await workspace.invoke('types.list', {})).map((type) => type.name)
        warnOfUnknownTypes([...(headTypes ?? []), ...(tailTypes ?? [])], known)
      }
      const relations = await Promise.all(
        (await workspace.invoke('relations.list', {})).map(async (each) => ({
          ...each,
          facts: countStandingFacts(await workspace.invoke('facts.summary', { relation: each.name })),
        })),
      )
      const types = (names: readonly string[]) => names.join(', ') || 'any'
      const nameRelation = createRelationNamer(relations)
      const rows = relations.map((each) => [
        nameRelation(each.name) + (each.removed ? ' (removed)' : ''),
        String(each.key ?? ''),
        types(each.headTypes),
        types(each.tailTypes),
        String(each.labels),
        String(each.facts),
      ])
      print({
        json: { relations },
        text:
          rows.length > 0
            ? table(rows, ['Relation', 'Key', 'Head', 'Tail', 'Labels', 'Facts'])
            : 'There is no relation yet: give a name to add one.',
      })
    })
}
