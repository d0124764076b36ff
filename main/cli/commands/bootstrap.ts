import { spellPattern } from '../../../shared/patterns/index.ts'
import { plural } from '../../../shared/text.ts'
import { methods } from '../../bootstrap/catalogue.ts'
import { readSeeds } from '../../formats/triples.ts'
import { curateAndRun } from '../../services/facts.ts'
import { listFacts } from '../../store/facts.ts'
import { relationNamed } from '../../store/relations.ts'
import { encodingOption, projectArgument, setOption, wholeNumber, type Cli } from '../options.ts'
import { table, warn } from '../output.ts'

export function addBootstrapCommand({ workspace, command, print }: Cli): void {
  command('bootstrap', 'run a round of bootstrapping, and list the facts that wait for a verdict')
    .addArgument(projectArgument())
    .requiredOption('--relation <name>', 'created if the project lacks it')
    .option('--seeds <file>', 'facts to accept, as lines of HEAD<TAB>TAIL')
    .option('--rejects <file>', 'facts to reject, in the same form')
    .option('--method <id>', `one of ${methods.map(({ id }) => id).join(', ')}`)
    .addOption(setOption())
    .option('--limit <number>', 'list so many facts at most', wholeNumber(0))
    .addOption(encodingOption())
    .action(async (project, { relation, method, set: settings, limit = -1, encoding, ...files }) => {
      const read = (path: string | undefined) => (path === undefined ? [] : readSeeds(path, { encoding }))
      const [seeds, rejects] = [await read(files.seeds), await read(files.rejects)]
      const session = await workspace.open(project)
      const round = await curateAndRun(session, { relation, method, settings, seeds, rejects })
      for (const { head, tail } of round.unmatchedSeeds)
        warn(`No pair of the corpus holds both "${head}" and "${tail}".`)

      const { store } = session
      const facts = listFacts(store, relationNamed(store, relation).id, {
        status: 'pending',
        offset: 0,
        limit,
      })
      const patterns = (await workspace.invoke('facts.patterns', { relation })).map((pattern) => ({
        pattern: spellPattern(pattern.definition),
        ...pattern,
      }))
      if (patterns.length === 0)
        warn('No wording is shared by enough of the known facts: give more seeds, or try --set minSupport=1.')
      const parts = [
        `Round ${round.round}: ${plural(round.newPatterns, 'new pattern')} and ${plural(round.newFacts, 'new fact')}, from ${plural(round.known, 'known fact')}.`,
        patterns.length > 0 &&
          table(
            patterns.map((each) => [each.pattern, String(each.support), String(each.pending)]),
            ['Pattern', 'Support', 'Pending'],
          ),
        facts.length > 0 &&
          table(
            facts.map(({ head, tail, confidence }) => [head, tail, confidence?.toFixed(2) ?? '']),
            ['Head', 'Tail', 'Confidence'],
          ),
      ]
      print({ json: { facts, patterns, ...round }, text: parts.filter(Boolean).join('\n\n') })
    })
}
