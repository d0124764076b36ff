/** What a run predicted of whole documents, and its scores by document. Both are JSON. */
export default `
ALTER TABLE stored_runs ADD COLUMN document_scores TEXT;

-- The document is null where an outside system names one that the project lacks.
CREATE TABLE document_predictions (
  run_id INTEGER NOT NULL REFERENCES stored_runs ON DELETE CASCADE,
  document_id INTEGER REFERENCES stored_documents ON DELETE CASCADE,
  prediction TEXT NOT NULL
) STRICT;
CREATE INDEX document_predictions_by_run ON document_predictions (run_id);
CREATE INDEX document_predictions_by_document ON document_predictions (document_id);
`
