/** A run or an experiment whose solver ran out of passes says so among its settings, wherever those are shown. */
export const unconverged = { solver: 'did not converge' } as const

export const hasConverged = ({ settings }: { readonly settings: Readonly<Record<string, unknown>> }) =>
  settings.solver !== unconverged.solver

export const unconvergedWarning =
  'The solver ran out of passes before it converged, so the scores may be lower than they could be.'
