/** A + ridge·I = L Lᵀ. ml-matrix finds L, but solves only with both factors at once. */
import { CholeskyDecomposition, type Matrix } from 'ml-matrix'

export interface Factor {
  /** L⁻¹ v */
  forward(vector: ArrayLike<number>): Float64Array
  /** L⁻ᵀ v */
  backward(vector: ArrayLike<number>): Float64Array
}

/** The matrix must be symmetric, and positive definite once it has the ridge. */
export function factorOf(matrix: Matrix, ridge: number): Factor {
  const ridged = matrix.clone()
  for (let row = 0; row < matrix.rows; row++) ridged.set(row, row, matrix.get(row, row) + ridge)
  const lower = new CholeskyDecomposition(ridged).lowerTriangularMatrix
  const rows = Array.from({ length: lower.rows }, (_, row) => Float64Array.from(lower.getRow(row)))
  return {
    forward(vector) {
      const result = Float64Array.from(vector)
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index]!
        let rest = result[index]!
        for (let column = 0; column < index; column++) rest -= row[column]! * result[column]!
        result[index] = rest / row[index]!
      }
      return result
    },
    backward(vector) {
      const result = Float64Array.from(vector)
      for (let index = rows.length - 1; index >= 0; index--) {
        const row = rows[index]!
        const value = (result[index]! /= row[index]!)
        for (let column = 0; column < index; column++) result[column]! -= row[column]! * value
      }
      return result
    },
  }
}
