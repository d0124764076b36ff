/** Commands for hand-written rules and similar paths. */
import { createRelationNamer } from '../../../../shared/relations.ts'
import { RelataError } from '../../../../shared/errors.ts'
import { plural } from '../../../../shared/text.ts'
import { computeAccuracy, describeTally, type RuleFigures } from '../../../../shared/views/patterns.ts'
import { analyse } from '../../../features/corpus/background-analysis.ts'
import { readRuleFile } from '../../../features/patterns/handlers/rules.ts'
import type { Workspace } from '../../../features/workspace.ts'
import { allOrNothing } from '../../../store/history/history.ts'
import {
  encodingOption,
  projectArgument,
  repeatedOption,
  under,
  wholeNumber,
  type Cli,
} from '../../options.ts'
import { paragraphs, table, warn } from '../../output.ts'

const listCells = ({ matches, precision, coverage, conflicts }: RuleFigures) => [
  String(matches),
  describeTally(precision),
  describeTally(coverage),
  String(conflicts),
]

/** Previews the rules of one relation, or else of every relation that has rules. */
async function tryRules(workspace: Workspace, relation: string | undefined, source: string | undefined) {
  const written = await workspace.invoke('rules.list', {})
  const names = relation === undefined ? new Set(written.map((rule) => rule.relation)) : [relation]
  const previews = await Promise.all(
    [...names].map((name) => workspace.invoke('rules.try', { relation: name, source })),
  )
  const fault = previews[0]?.fault
  if (fault) throw new RelataError('bad-input', fault.message)
  return previews
}

export function addPatternCommands(cli: Cli): void {
  const { workspace, command, print } = under('Facts and patterns', cli)
  command('rules', 'add, remove and try hand-written rules, and list them with their figures')
    .addArgument(projectArgument())
    .option('--relation <name>', 'the relation that the rules find; adding a rule creates it if need be')
    .addOption(repeatedOption('--add <rule>', 'a rule, such as "HEAD ~write TAIL"', String))
    .option('--file <file>', 'rules to add, one a line')
    .option('--hearst', 'add Hearst’s rules for the relation "hyponym"')
    .option('--remove <id>', 'a rule to remove', wholeNumber(1))
    .option('--try <rule>', 'show what a rule would match, and do not keep it')
    .addOption(encodingOption())
    .action(async (project, { relation, add = [], file, hearst, remove, try: source, encoding }) => {
      const sources = [...add, ...(file === undefined ? [] : await readRuleFile(file, encoding))]
      if (relation === undefined && (sources.length > 0 || source !== undefined))
        throw new RelataError('bad-input', 'Name the rule’s relation with --relation.')
      const session = await workspace.open(project)
      await analyse(session, 'all')
      const previews = await allOrNothing(session.store, async () => {
        if (relation !== undefined && sources.length > 0)
          await workspace.invoke('rules.add', { relation, sources })
        if (hearst) await workspace.invoke('rules.addExample', {})
        if (remove !== undefined) await workspace.invoke('rules.remove', { ruleId: remove })
        return tryRules(workspace, relation, source)
      })
      const draft = previews[0]?.draft ?? null
      const rules = previews.flatMap(({ saved }) => saved)
      const nameRelation = createRelationNamer(await workspace.invoke('relations.list', {}))
      const rows = [
        ...rules.map((rule) => [
          String(rule.id),
          nameRelation(rule.relation),
          rule.source,
          ...listCells(rule),
        ]),
        ...(draft ? [['', nameRelation(relation ?? ''), source ?? '', ...listCells(draft)]] : []),
      ]
      const text = paragraphs(
        rows.length > 0
          ? table(rows, ['Id', 'Relation', 'Rule', 'Matches', 'Precision', 'Coverage', 'Conflicts'])
          : 'There are no rules.',
        draft?.examples.map((example) => example.text).join('\n'),
      )
      print({ json: { rules, tried: draft }, text })
    })

  command('paths', 'list the dependency paths that are most like a wording (DIRT), and tag them')
    .addArgument(projectArgument())
    .requiredOption('--like <wording>', 'such as "X wrote Y", or "[Austen] wrote [Emma]"')
    .option('--limit <number>', 'the most paths to list', wholeNumber(1, 1000), 40)
    .option('--min-count <number>', 'leave out paths that occur less often', wholeNumber(1), 2)
    .addOption(repeatedOption('--right <path>', 'tag a path as meaning the same', String))
    .addOption(repeatedOption('--wrong <path>', 'tag a path as not meaning the same', String))
    .option('--relation <name>', 'make the paths that are tagged right rules of this relation')
    .action(async (project, { right = [], wrong = [], relation, ...query }) => {
      const session = await workspace.open(project)
      await analyse(session, 'all')
      const { like, paths } = await workspace.invoke('paths.similar', query)
      await allOrNothing(session.store, async () => {
        for (const path of [...right, ...wrong])
          await workspace.invoke('paths.tag', {
            like: like.path,
            path,
            right: right.includes(path),
            relation,
          })
      })
      if (like.count === 0) warn(`The path ${like.path} occurs in no sentence: try another wording.`)

      const tags = await workspace.invoke('paths.tags', { like: like.path })
      const accuracy = computeAccuracy(paths, tags)
      const rows = paths.map(({ path, similarity, count }) => [
        path,
        similarity.toFixed(3),
        String(count),
        path in tags ? (tags[path] ? 'right' : 'wrong') : '',
      ])
      print({
        json: { like, paths: paths.map((each) => ({ ...each, right: tags[each.path] ?? null })), accuracy },
        text: paragraphs(
          `${like.path} occurs ${plural(like.count, 'time')}.`,
          rows.length > 0 && table(rows, ['Path', 'Similarity', 'Count', 'Tag']),
          accuracy.judged > 0 && `Accuracy: ${describeTally(accuracy)} tagged.`,
        ),
      })
    })
}
