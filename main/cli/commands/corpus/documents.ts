/** Commands that list a project's documents and imports, and remove them. */
import { InvalidArgumentError, Option } from '@commander-js/extra-typings'
import { RelataError } from '../../../../shared/errors.ts'
import type { FieldFilter } from '../../../../shared/fields.ts'
import { squeeze } from '../../../../shared/text.ts'
import {
  describeLabelled,
  describeRemoval,
  documentOrder,
  nameImport,
  type ListedDocument,
  type RemovalPreview,
} from '../../../../shared/views/documents.ts'
import { projectArgument, repeatedOption, under, wholeNumber, type Cli } from '../../options.ts'
import { paragraphs, table } from '../../output.ts'

function parseFilter(text: string): FieldFilter {
  const [, name, sign, value] = /^(.+?)\s*(>=|<=|=)\s*(\S.*)$/s.exec(text) ?? []
  if (name === undefined || value === undefined)
    throw new InvalidArgumentError('It should be FIELD=VALUE, FIELD>=VALUE or FIELD<=VALUE.')
  return { name, [sign === '=' ? 'value' : sign === '>=' ? 'from' : 'to']: value }
}

function cut(text: string, length: number): string {
  const characters = Array.from(squeeze(text))
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('')
}

const tabulate = (documents: readonly ListedDocument[], fields: readonly string[]) =>
  table(
    documents.map((document) => [
      String(document.id),
      cut(document.name, 40),
      ...fields.map((name) => cut(new Map(Object.entries(document.fields)).get(name) ?? '', 30)),
      document.sentences.toLocaleString('en'),
      document.checkedSentences.toLocaleString('en'),
      describeLabelled(document),
      document.opening === null ? '(sealed)' : cut(document.opening, 50),
    ]),
    ['Id', 'Name', ...fields, 'Sentences', 'Checked', 'Pairs labelled', 'Opening'],
  )

const listLosses = (preview: RemovalPreview) =>
  describeRemoval(preview)
    .map((line) => `\n  ${line}`)
    .join('')

export function addDocumentCommands(cli: Cli): void {
  const { workspace, command, print } = under('Corpus', cli)
  const importOption = (summary: string) => new Option('--import <id>', summary).argParser(wholeNumber(1))

  command('documents', 'list the documents, with their opening words and progress')
    .addArgument(projectArgument())
    .option('--search <words>', 'only those with these words in one sentence, or in their name and fields')
    .addOption(
      repeatedOption(
        '--where <filter>',
        'only those whose field fits, such as source=BBC or "date>=2020"',
        parseFilter,
      ),
    )
    .addOption(importOption('only those of one import'))
    .option('--sort <order>', `${documentOrder.options.join(', ')}, or a field's name`, 'added')
    .option('--descending', 'turn the order round')
    .addOption(
      new Option('--limit <number>', 'how many on a page').argParser(wholeNumber(1, 1000)).default(50),
    )
    .addOption(new Option('--page <number>', 'which page').argParser(wholeNumber(1)).default(1))
    .action(async (project, { search, where = [], import: importId, sort, descending, limit, page }) => {
      await workspace.open(project)
      const order = documentOrder.safeParse(sort).data
      const fields = await workspace.invoke('corpus.fields', {})
      const names = fields.map(({ name }) => name)
      const used = [...new Set([...where.map(({ name }) => name), ...(order ? [] : [sort])])]
      const unknown = used.find((name) => !names.includes(name))
      const known = names.length > 0 ? `The fields are ${names.join(', ')}.` : undefined
      if (unknown !== undefined)
        throw new RelataError('not-found', `No document has the field "${unknown}". ${known ?? ''}`.trim())
      const { items, next } = await workspace.invoke('corpus.documents', {
        filter: { query: search, fields: where, importId, sort: order ?? { field: sort }, descending },
        after: (page - 1) * limit || undefined,
        limit,
      })
      print({
        json: { documents: items, hasMore: next !== null, fields },
        text: paragraphs(
          items.length > 0 ? tabulate(items, used) : 'There are no such documents.',
          next !== null && `There are more: see --page ${page + 1}.`,
          known,
        ),
      })
    })

  command('imports', 'list the imports, the latest first')
    .addArgument(projectArgument())
    .action(async (project) => {
      await workspace.open(project)
      const imports = await workspace.invoke('corpus.imports', {})
      const rows = imports.map((each) => [
        String(each.id),
        each.at ? new Date(each.at).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' }) : '',
        ...[each.documents, each.labels, each.facts].map((count) => count.toLocaleString('en')),
        nameImport(each),
      ])
      print({
        json: { imports },
        text:
          rows.length > 0
            ? table(rows, ['Id', 'Date', 'Documents', 'Labels', 'Facts', 'Files'])
            : 'The project has no imports.',
      })
    })

  command('remove', 'show what would go with some documents or an import, and with --yes remove it')
    .addArgument(projectArgument())
    .argument(
      '[documents...]',
      'the ids that "relata documents" lists',
      (text, ids: number[] | undefined) => [...(ids ?? []), wholeNumber(1)(text)],
    )
    .addOption(importOption('an id that "relata imports" lists'))
    .option('--yes', 'remove it; "relata undo" brings it back')
    .action(async (project, documentIds = [], { import: importId, yes: isRemoved = false }) => {
      if (documentIds.length > 0 === (importId !== undefined))
        throw new RelataError(
          'bad-input',
          'Give either the ids of documents, or --import with the id of an import.',
        )
      await workspace.open(project)
      const target = importId === undefined ? { documentIds } : { importId }
      const preview = await workspace.invoke(isRemoved ? 'corpus.remove' : 'corpus.previewRemoval', {
        target,
      })
      print({
        json: { isRemoved, ...preview },
        text: isRemoved
          ? paragraphs(`Removed ${preview.what}.${listLosses(preview)}`, '"relata undo" brings it back.')
          : paragraphs(`This would remove ${preview.what}.${listLosses(preview)}`, 'Add --yes to remove it.'),
      })
    })
}
