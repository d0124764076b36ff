/** The development split. */
export default `
-- What a run chose by the development split, and its score there, as JSON.
ALTER TABLE stored_runs ADD COLUMN development TEXT;
CREATE INDEX development_documents ON stored_documents (import_id) WHERE split = 'dev';
`
