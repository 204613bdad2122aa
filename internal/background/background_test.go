package background

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"testing"
)

func TestJobsRunOnceEachInOrderAndOutliveAPanic(t *testing.T) {
	q := NewQueue(slog.New(slog.DiscardHandler))
	var ran []string
	var job func(key string) Job
	job = func(key string) Job {
		return Job{Key: key, Do: func(_ context.Context, progress func(float64)) error {
			progress(0.5)
			ran = append(ran, fmt.Sprint(key, q.Add(job(key))))
			panic("oh no")
		}}
	}
	for i, key := range []string{"a", "b", "c"} {
		if first, again := q.Add(job(key)), q.Add(job(key)); first != (Progress{Ahead: i}) || again != first {
			t.Errorf("%s was at %v, and then at %v", key, first, again)
		}
	}
	if q.Flush(t.Context()); !slices.Equal(ran, []string{"a{0.5 0}", "b{0.5 0}", "c{0.5 0}"}) {
		t.Error(ran)
	}
}

func TestAFullQueueHasRoomOnlyForWhatIsInIt(t *testing.T) {
	q := NewQueue(slog.New(slog.DiscardHandler))
	for i := range maxWaiting {
		if err := q.Room(fmt.Sprint(i)); err != nil {
			t.Fatal(i, err)
		}
		q.Add(Job{Key: fmt.Sprint(i)})
	}
	if q.Room("another") == nil || q.Room("3") != nil {
		t.Errorf("a new job gets %v, and one that waits %v", q.Room("another"), q.Room("3"))
	}
}
