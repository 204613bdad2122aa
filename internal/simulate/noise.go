package simulate

import "math"

// z95 is the standard errors within which luck stays, 19 times in 20.
const z95 = 1.96

// zBeyond is the standard errors that luck exceeds, in one direction, with some chance.
func zBeyond(chance float64) float64 { return math.Sqrt2 * math.Erfcinv(2*chance) }

// wilson is the score interval of a share, z standard errors wide on each side.
func wilson(wins, tries int, z float64) (low, high float64) {
	w, n := float64(min(wins, tries)), float64(tries)
	middle, spread := (w+z*z/2)/(n+z*z), z*math.Sqrt(w*(n-w)/n+z*z/4)/(n+z*z)
	return max(middle-spread, 0), min(middle+spread, 1)
}

// ratio is one sum over another. Each game adds to both once, since games are
// independent where the players of one game are not.
type ratio struct {
	above, below float64
	// These are the sums of the squares and of the products.
	aboveSquared, belowSquared, product float64
}

func (r *ratio) add(above, below float64) {
	r.above, r.below = r.above+above, r.below+below
	r.aboveSquared += above * above
	r.belowSquared += below * below
	r.product += above * below
}

// estimate returns the ratio and its noise at 95%, to four places. Both are 0 if nothing was added.
func (r ratio) estimate() (value, noise float64) {
	if r.below == 0 {
		return 0, 0
	}
	value = r.above / r.below
	residuals := r.aboveSquared - 2*value*r.product + value*value*r.belowSquared
	noise = z95 * math.Sqrt(max(residuals, 0)) / r.below
	return math.Round(value*1e4) / 1e4, math.Round(noise*1e4) / 1e4
}
