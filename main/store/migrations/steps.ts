import initial from './001-initial/index.ts'
import experiments from './002-experiments.ts'
import termPairs from './003-term-pairs.ts'
import tallies from './004-tallies.ts'
import patternTallies from './005-pattern-tallies.ts'
import imports from './006-imports.ts'
import runRelations from './007-run-relations.ts'
import factReviews from './008-fact-reviews.ts'
import search from './009-search.ts'
import campaigns from './010-campaigns.ts'
import runDetails from './011-run-details.ts'
import extractor from './012-extractor.ts'
import remarking from './013-remarking.ts'
import distinctions from './014-distinctions.ts'
import statements from './015-statements.ts'
import unanswered from './016-unanswered.ts'
import pages from './017-pages.ts'
import documents from './018-documents.ts'
import outsideAnswers from './019-outside-answers.ts'
import returns from './020-returns.ts'
import development from './021-development.ts'
import documentPredictions from './022-document-predictions.ts'
import type { Migration } from './migration.ts'

/** A project's format version is the number of these that it has been through. Released ones never change. */
export const migrations: readonly Migration[] = [
  { sql: initial },
  { sql: experiments },
  { sql: termPairs },
  { sql: tallies },
  { sql: patternTallies },
  imports,
  runRelations,
  factReviews,
  search,
  campaigns,
  runDetails,
  { sql: extractor },
  { sql: remarking },
  { sql: distinctions },
  { sql: statements },
  { sql: unanswered },
  { sql: pages },
  documents,
  { sql: outsideAnswers },
  returns,
  { sql: development },
  { sql: documentPredictions },
]
