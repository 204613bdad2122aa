package trashlords

import (
	"fmt"
	"math"
	"slices"

	"github.com/turnpost/turnpost/games/trashlords"
)

// spots are the venues' centres in per cent of the map, for each size of ring,
// clockwise from the bottom. On a phone, none overlaps another.
var spots = [][][2]int{
	4: {{50, 86}, {15, 50}, {50, 14}, {85, 50}},
	5: {{50, 87}, {15, 58}, {24, 15}, {76, 15}, {85, 58}},
	6: {{50, 88}, {15, 68}, {15, 32}, {50, 12}, {85, 32}, {85, 68}},
	7: {{50, 90}, {15, 74}, {15, 43}, {26, 11}, {74, 11}, {85, 43}, {85, 74}},
}

// spotStyles is the style sheet's copy of spots, as the pages allow no inline styles.
func spotStyles() (css string) {
	for size, ring := range spots {
		for i, spot := range ring {
			css += fmt.Sprintf(".ring%d .at%d { left: %d%%; top: %d%%; }\n", size, i, spot[0], spot[1])
		}
	}
	return css
}

// lordsMap is where the venues are drawn: round a ring, with at most one in
// its middle.
type lordsMap struct {
	ring []trashlords.Venue
	hub  trashlords.Venue
	// crossed means that a road or a venue leaves no room in the middle.
	crossed bool
}

// mapOf puts a venue that is next to all others in the middle, unless another road has to cross there.
func mapOf(v trashlords.View) lordsMap {
	var all []trashlords.Venue
	for _, p := range v.Places {
		all = append(all, p.Venue)
	}
	for i, hub := range all {
		if spokes := len(v.Roads.From(hub)); spokes == len(all)-1 {
			if ring, joined := bestRing(slices.Concat(all[:i], all[i+1:]), v.Roads); joined+spokes == len(v.Roads) {
				return lordsMap{ring: ring, hub: hub, crossed: true}
			}
			break
		}
	}
	ring, joined := bestRing(all, v.Roads)
	return lordsMap{ring: ring, crossed: joined < len(v.Roads)}
}

// bestRing is the first order round the ring in which most roads join neighbours, and how many do.
func bestRing(order []trashlords.Venue, roads trashlords.Roads) (ring []trashlords.Venue, most int) {
	ring = slices.Clone(order)
	var try func(placed int)
	try = func(placed int) {
		if placed == len(order) {
			if joined := ringRoads(order, roads); joined > most {
				ring, most = slices.Clone(order), joined
			}
		}
		for i := placed; i < len(order) && most < min(len(order), len(roads)); i++ {
			order[placed], order[i] = order[i], order[placed]
			try(placed + 1)
			order[placed], order[i] = order[i], order[placed]
		}
	}
	try(1)
	return ring, most
}

func ringRoads(ring []trashlords.Venue, roads trashlords.Roads) (joined int) {
	for _, road := range roads {
		a, b := slices.Index(ring, road[0]), slices.Index(ring, road[1])
		if gap := max(a, b) - min(a, b); min(a, b) >= 0 && (gap == 1 || gap == len(ring)-1) {
			joined++
		}
	}
	return joined
}

// class places a venue.
func (m lordsMap) class(v trashlords.Venue) string {
	if v == m.hub {
		return "hub"
	}
	return fmt.Sprint("at", slices.Index(m.ring, v))
}

// point is a place on the map, in per cent.
type point struct{ x, y float64 }

var middle = point{50, 50}

// towards is a share of the way to another point.
func (p point) towards(q point, share float64) point {
	return point{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share}
}

func (p point) String() string {
	return fmt.Sprint(int(math.RoundToEven(p.x)), int(math.RoundToEven(p.y)))
}

// centre is where a venue is. The first is at the bottom.
func (m lordsMap) centre(v trashlords.Venue) point {
	if v == m.hub {
		return middle
	}
	spot := spots[len(m.ring)][slices.Index(m.ring, v)]
	return point{float64(spot[0]), float64(spot[1])}
}

// A road keeps this far from the centre of any venue but its own two: half the
// largest venue in the style sheet, a verge, and room above for the pawns.
const clearAcross, clearBelow, clearAbove = 12.5 + 4, 11.5 + 5, 11.5 + 12

// path draws a road as straight as it can be. One that would run under a
// third venue, and so read as two other roads, bends towards the middle.
func (m lordsMap) path(road [2]trashlords.Venue) string {
	from, to := m.centre(road[0]), m.centre(road[1])
	halfway := from.towards(to, 0.5)
	bend := halfway
	for share := 0.1; share < 2 && !m.isClear(road, bend); share += 0.1 {
		bend = halfway.towards(middle, share)
	}
	return fmt.Sprintf("M%vQ%v %v", from, bend, to)
}

// isClear follows a road's curve past the other venues of the ring.
func (m lordsMap) isClear(road [2]trashlords.Venue, bend point) bool {
	const samples = 25
	from, to := m.centre(road[0]), m.centre(road[1])
	for _, other := range m.ring {
		if other == road[0] || other == road[1] {
			continue
		}
		centre := m.centre(other)
		for i := range samples {
			share := float64(i) / samples
			at := from.towards(bend, share).towards(bend.towards(to, share), share)
			if math.Abs(at.x-centre.x) < clearAcross && at.y < centre.y+clearBelow && at.y > centre.y-clearAbove {
				return false
			}
		}
	}
	return true
}
