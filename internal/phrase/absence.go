package phrase

var absences = list("am away, are away, be away, going away, am on holiday, are on holiday, be on holiday, going on holiday, off on holiday, " +
	"am on vacation, are on vacation, be on vacation, going on vacation, am out of town, are out of town, be out of town, be offline")

// Absence is the writer's passing word that they are away or will be, or "".
func (s *Script) Absence() string {
	for _, in := range s.passed {
		if in.isAbsence() {
			return in.text()
		}
	}
	return ""
}

func (in instruction) isAbsence() bool {
	return absences.in(in.words) != 0 && in.has("i", "we") && !in.has("not", "never", "if")
}
