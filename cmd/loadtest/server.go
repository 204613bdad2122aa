package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// baseURL is not loopback, so with no relay all mail stays in the outbox.
const baseURL = "http://loadtest"

func (t *trial) build(ctx context.Context) error {
	if t.Binary != "" {
		return nil
	}
	t.Binary = filepath.Join(t.dir, "turnpost.exe")
	build := exec.CommandContext(ctx, "go", "build", "-o", t.Binary, "github.com/turnpost/turnpost/cmd/turnpost")
	if said, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build turnpost; run this in its checkout, or give --binary: %w\n%s", err, said)
	}
	return nil
}

func (t *trial) data() string { return filepath.Join(t.dir, "data") }

// command ignores the settings in the environment, which could name a real relay.
func (t *trial) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, t.Binary, append(args, "--data", t.data())...)
	cmd.Env = []string{}
	for _, setting := range os.Environ() {
		if !strings.HasPrefix(setting, "TURNPOST_") {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	return cmd
}

// server is a running turnpost.
type server struct {
	address, metrics string
	pid              int
	// startUp is the time from launch to the first healthy answer.
	startUp time.Duration
}

var (
	listening  = regexp.MustCompile(`msg=serving listen=(\S+)`)
	metricsAt  = regexp.MustCompile(`/metrics on (\S+)`)
	memoryLine = regexp.MustCompile(`(?m)^(VmRSS|VmHWM):\s*(\d+)`)
)

// serve runs the binary for the length of work.
func (t *trial) serve(ctx context.Context, work func(server) error, flags ...string) error {
	if t.Profile != "" {
		flags = append(flags, "--metrics", "127.0.0.1:0")
	}
	cmd := t.command(ctx, append([]string{"serve", "--listen", "127.0.0.1:0", "--base-url", baseURL, "--rate-limits", "off"}, flags...)...)
	said, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	launched := time.Now()
	if err := cmd.Start(); err != nil {
		return err
	}
	s, lines, greeting := server{pid: cmd.Process.Pid}, bufio.NewReader(said), ""
	for s.address == "" {
		line, err := lines.ReadString('\n')
		if greeting += line; err != nil {
			return fmt.Errorf("the server did not start: %w\n%s", cmp.Or(cmd.Wait(), err), greeting)
		}
		if match := metricsAt.FindStringSubmatch(line); match != nil {
			s.metrics = match[1]
		} else if match := listening.FindStringSubmatch(line); match != nil {
			s.address = match[1]
		}
	}
	log := make(chan []byte)
	go func() {
		text, _ := io.ReadAll(lines)
		log <- text
	}()
	if err = t.awaitHealth(ctx, s); err == nil {
		s.startUp = time.Since(launched)
		err = work(s)
	}
	// What was acknowledged must be there without a chance to tidy up.
	_ = cmd.Process.Kill()
	text := <-log
	if _ = cmd.Wait(); err != nil || strings.Contains(string(text), "level=ERROR") {
		return errors.Join(err, fmt.Errorf("the server said: %.2000s", text))
	}
	return nil
}

// memory is a process's resident size now and at its peak, in MB. Without /proc both are the size now.
func memory(ctx context.Context, pid int) (now, peak float64) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		said, _ := exec.CommandContext(ctx, "ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
		kb, _ := strconv.ParseFloat(strings.TrimSpace(string(said)), 64)
		return kb / 1024, kb / 1024
	}
	for _, match := range memoryLine.FindAllStringSubmatch(string(status), -1) {
		if kb, _ := strconv.ParseFloat(match[2], 64); match[1] == "VmRSS" {
			now = kb / 1024
		} else {
			peak = kb / 1024
		}
	}
	return now, peak
}

// cpuTime is what a process has used so far, or 0 without /proc.
func cpuTime(pid int) time.Duration {
	const userField, systemField, tick = 11, 12, 10 * time.Millisecond
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0
	}
	_, afterName, _ := strings.Cut(string(stat), ") ")
	fields := strings.Fields(afterName)
	user, _ := strconv.Atoi(fields[userField])
	system, _ := strconv.Atoi(fields[systemField])
	return time.Duration(user+system) * tick
}

// profiled runs a load, and saves the server's CPU profile of it if that was asked for.
func (t *trial) profiled(s server, load func() error) error {
	if t.Profile == "" {
		return load()
	}
	saved := make(chan error)
	go func() {
		c := &caller{address: s.metrics}
		defer c.hangUp()
		profile, err := c.call("GET", fmt.Sprint("/debug/pprof/profile?seconds=", max(int(t.Duration.Seconds()), 1)), "", "")
		saved <- errors.Join(err, os.WriteFile(t.Profile, profile, 0o600))
	}()
	return errors.Join(load(), <-saved)
}
