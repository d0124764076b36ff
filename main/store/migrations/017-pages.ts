/** Where a document's pages begin, and the PDF that they can be drawn from. Both come and go with their document. */
export default `
-- A page has several rows where its footnotes follow a paragraph that ends on a later page.
CREATE TABLE pages (
  id INTEGER PRIMARY KEY,
  document_id INTEGER NOT NULL REFERENCES stored_documents ON DELETE CASCADE,
  number INTEGER NOT NULL,
  start INTEGER NOT NULL,
  lines TEXT
) STRICT;
CREATE INDEX pages_by_start ON pages (document_id, start, number);

CREATE TABLE originals (
  document_id INTEGER PRIMARY KEY REFERENCES stored_documents ON DELETE CASCADE,
  bytes BLOB NOT NULL
) STRICT;
`
