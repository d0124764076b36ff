export { call } from './call.ts'
export { useApiAction, useApiQuery, useAppEvent, useJobs, useRelations, useRelationTitle } from './hooks.ts'
