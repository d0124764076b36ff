import type { ProjectInfo } from '../../shared/views/project.ts'

/** Holds the path of the sample while its tour is on offer, and then a word that is no path. */
const key = 'tour'
const dismissed = 'dismissed'

export function offerTour(sample: ProjectInfo | null) {
  if (sample && localStorage.getItem(key) !== dismissed) localStorage.setItem(key, sample.path)
}

export const hasTour = (project: ProjectInfo) => localStorage.getItem(key) === project.path

export const dismissTour = () => localStorage.setItem(key, dismissed)
