/**
 * The first schema. Tables named `stored_…` also hold the rows of imports that are not published;
 * queries read them through the views of `views.ts`. Ids are never reused, so that redo cannot collide.
 */
import corpus from './corpus.ts'
import facts from './facts.ts'
import history from './history.ts'
import runs from './runs.ts'

export default [corpus, facts, runs, history].join('')
