export { call } from './call.ts'
export { useApiAction, useApiQuery, useAppEvent, useJobs, useRelations } from './hooks.ts'
