/** The models that can be trained, with their settings. This needs no open project. */
import { answersEpisodes, learners } from '../../../models/catalogue.ts'
import { settingFields } from '../../common/settings.ts'
import type { Host } from '../../host.ts'
import type { Handlers } from '../../session.ts'

export const models = {
  'models.list': () =>
    learners.map((learner) => ({
      id: learner.id,
      name: learner.name,
      summary: learner.summary,
      settings: settingFields(learner),
      isNetwork: learner.estimate !== undefined,
      needsLabels: !learner.written,
      answersEpisodes: answersEpisodes(learner),
    })),
  'models.listServed': ({ jobs, preferences }, { endpoint }) =>
    jobs.run(null, 'listServerModels', { endpoint, allowedServers: preferences.current.allowedServers }),
} satisfies Handlers<Host>
