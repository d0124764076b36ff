/** The nine relations of SemEval-2010 Task 8, with their readings. The head is what a name puts first. */
export const semevalReadings: ReadonlyMap<string, string> = new Map([
  ['Cause-Effect', '{head} causes {tail}'],
  ['Component-Whole', '{head} is a component of {tail}'],
  ['Content-Container', '{head} is contained in {tail}'],
  ['Entity-Destination', '{head} moves to {tail}'],
  ['Entity-Origin', '{head} comes from {tail}'],
  ['Instrument-Agency', '{head} is used by {tail}'],
  ['Member-Collection', '{head} is a member of {tail}'],
  ['Message-Topic', '{head} is about {tail}'],
  ['Product-Producer', '{head} is produced by {tail}'],
])
