/** What users are told of a solver that stopped before it converged. */
export const hasConverged = ({ converged }: { readonly converged: boolean }) => converged

export const unconvergedWarning =
  'The solver ran out of passes before it converged, so the scores may be lower than they could be.'

/** The same warning, beside the scores of several models. */
export const describeUnconverged = (title: string): string => `${title}: ${unconvergedWarning}`
