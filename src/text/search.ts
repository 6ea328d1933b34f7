/** How many of the ascending `numbers` are less than `limit`. */
export function countBefore(numbers: readonly number[], limit: number): number {
  let low = 0
  for (let high = numbers.length; low < high;) {
    const middle = (low + high) >>> 1
    if (numbers[middle]! < limit) low = middle + 1
    else high = middle
  }
  return low
}
