interface Group {
  readonly name: string
  readonly bars: Readonly<Record<string, number>>
}

const WIDTH = 720
const BARS_LEFT = 170
const BARS_WIDTH = 400
const ROW = 20
const TOP = 44

/** Horizontal bars as SVG, with the first of each group in colour. The grey text reads on a light or a dark page. */
export function barChart(title: string, groups: readonly Group[]): string {
  const longest = Math.max(...groups.flatMap(({ bars }) => Object.values(bars)))
  let y = TOP
  const shapes = groups.flatMap(({ name, bars }) => {
    const label = `<text x="0" y="${y + 13}" font-weight="600">${name}</text>`
    const rows = Object.entries(bars).map(([contender, value], row) => {
      const top = y + row * ROW
      const width = Math.round((value / longest) * BARS_WIDTH)
      return (
        `<rect x="${BARS_LEFT}" y="${top}" width="${width}" height="${ROW - 4}" rx="2" fill="${row ? '#9aa4b2' : '#2f6feb'}"/>` +
        `<text x="${BARS_LEFT + width + 8}" y="${top + 13}">${value.toFixed(value < 1 ? 2 : 1)}x ${contender}</text>`
      )
    })
    y += rows.length * ROW + 14
    return [label, ...rows]
  })
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y}" font-family="sans-serif" font-size="13" fill="#768390" role="img">
<title>${title}</title>
<text x="0" y="20" font-size="16" font-weight="600">${title}</text>
${shapes.join('\n')}
</svg>
`
}
