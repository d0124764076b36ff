/** Changing a project's language. */
import { RelataError } from '../../../../shared/errors.ts'
import { getLanguageName } from '../../../../shared/languages.ts'
import { readSettings, writeSettings } from '../../../store/settings.ts'
import type { Handlers, Session } from '../../session.ts'
import { resumeAnalysis, stopAnalysis } from '../background-analysis.ts'

const divideAnew = ({ store, jobs }: Session, former: string, language: string) =>
  jobs.run({ kind: 'analyse', title: `Reading the text as ${getLanguageName(language)}` }, 'changeLanguage', {
    project: store.path,
    former,
    language,
  })

export const language = {
  async 'corpus.setLanguage'(session, { language }) {
    const { store, jobs } = session
    if (jobs.list().some(({ kind }) => kind === 'import'))
      throw new RelataError('bad-input', 'The language cannot change while files are being imported.')
    // Analysis that is under way would go on saving the former language's words.
    await stopAnalysis(session)
    const former = readSettings(store).language
    const result = await divideAnew(session, former, language).catch((error: unknown) => {
      // What was done is taken back, so that the text is not left in two languages.
      if (session.interactive)
        session.background(divideAnew(session, language, former).then(() => resumeAnalysis(session)))
      throw error
    })
    store.transaction(() => writeSettings(store, { language }))
    resumeAnalysis(session)
    return result
  },
} satisfies Handlers<Session>
