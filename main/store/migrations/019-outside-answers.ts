/** What a report or a sealed score must be able to say of an outside system's file. */
export default `
-- Whether a prediction of "no relation" only stands in for an answer that the system did not give.
ALTER TABLE predictions ADD COLUMN unanswered INTEGER NOT NULL DEFAULT 0;
-- The ways in which its answers were not scored as given, as a JSON list of sentences.
ALTER TABLE outside_systems ADD COLUMN warnings TEXT;
`
