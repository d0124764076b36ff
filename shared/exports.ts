/** What the window, the command line and the writers share about exports of facts. */
import { z } from 'zod'

/** Where the addresses of an RDF export begin. Empty means Relata's own `urn:relata:`. */
export const baseAddress = z
  .string()
  .trim()
  .regex(
    /^(https?:\/\/[^\s\p{Cc}<>"{}|^`\\/]|urn:\w|tag:\w)[^\s\p{Cc}<>"{}|^`\\]*$|^$/iu,
    'A base address looks like https://example.org/graph/, and has no spaces.',
  )

/**
 * Loads a `neo4j` export from inside its folder. The database comes first, since an option that lists files would
 * take its name for one more.
 */
export const neo4jCommand =
  'neo4j-admin database import full neo4j --array-delimiter=U+001F --legacy-style-quoting=false --nodes=Entity=entities.csv --relationships=facts.csv --relationships=pending.csv'
