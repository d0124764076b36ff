/** Hearst's (1992) wordings for "HEAD is a kind of TAIL", in which HEAD may be any member of a list. */
const earlier = '(NP ,)* (NP? (and | or))? @DET?'
const later = '(, NP)* ,?'

export const hyponym = {
  relation: { name: 'hyponym', reading: '{head} is a kind of {tail}' },
  sources: [
    `TAIL ,? such as ${earlier} HEAD`,
    `such TAIL as ${earlier} HEAD`,
    `HEAD ${later} (and | or) other TAIL`,
    `TAIL ,? including ${earlier} HEAD`,
    `TAIL ,? especially ${earlier} HEAD`,
  ],
}
