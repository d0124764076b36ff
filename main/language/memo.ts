/**
 * A memory of answers, which gives the one for a key, or else makes it. It forgets everything once it has `most`:
 * what is asked often is soon back, and a hit costs no bookkeeping.
 */
export function boundedMemo<Answer>(most: number): (key: string, make: (key: string) => Answer) => Answer {
  const answers = new Map<string, Answer>()
  return (key, make) => {
    let answer = answers.get(key)
    if (answer === undefined) {
      if (answers.size >= most) answers.clear()
      answers.set(key, (answer = make(key)))
    }
    return answer
  }
}
