import { formatCoefficient, type ShareView, type Tallied } from '../../../../shared/views/team.ts'
import { formatCount, ScoreBar } from '../../../charts/index.ts'
import { Badge } from '../../../widgets/index.ts'
import { useRecall } from './useRecall.ts'

interface AgreementTableProps {
  readonly heading: string
  readonly rows: readonly (Tallied & { readonly name: string })[]
}

const Name = ({ children }: { children: string }) => (
  <th scope="row" className="truncate" title={children}>
    <bdi>{children}</bdi>
  </th>
)

export function AgreementTable({ heading, rows }: AgreementTableProps) {
  return (
    <table className="figures class-table">
      <thead>
        <tr>
          <th>{heading}</th>
          <th>Pairs</th>
          <th>Agreed</th>
          <th title="Cohen’s kappa">κ</th>
          <th title="Krippendorff’s alpha">α</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, pairs, agreed, kappa, alpha }) => (
          <tr key={name}>
            <Name>{name}</Name>
            <td>{formatCount(pairs)}</td>
            <td>{formatCount(agreed)}</td>
            <td>{formatCoefficient(kappa)}</td>
            <td>
              <strong>{formatCoefficient(alpha)}</strong>
            </td>
            <td>{alpha !== null && <ScoreBar percentage={100 * Math.max(0, alpha)} />}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function ShareTable({ shares }: { shares: readonly ShareView[] }) {
  const recall = useRecall()
  return (
    <table className="figures class-table">
      <thead>
        <tr>
          <th>Annotator</th>
          <th>Pairs</th>
          <th>Merged</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {shares.map((share) => (
          <tr key={share.id}>
            <Name>{share.annotator}</Name>
            <td>{formatCount(share.pairs)}</td>
            <td>{formatCount(share.merged)}</td>
            <td>
              {share.merged === share.pairs ? (
                <Badge tone="good">Done</Badge>
              ) : share.recalled ? (
                <Badge>Recalled</Badge>
              ) : (
                <button
                  className="text-button small"
                  title="Put its unlabelled pairs back in your queues"
                  onClick={() => recall(share)}
                >
                  Recall
                </button>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
