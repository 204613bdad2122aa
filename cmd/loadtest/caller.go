package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"
)

// caller is one kept-alive connection. http.Client would cost the load
// generator more of the cores that it shares with the server.
type caller struct {
	address string
	conn    net.Conn
	answers *bufio.Reader
	body    bytes.Buffer
}

func (c *caller) send(method, path, headers, body string) (_ *http.Response, err error) {
	if c.conn == nil {
		if c.conn, err = new(net.Dialer).DialContext(context.Background(), "tcp", c.address); err != nil {
			return nil, err
		}
		c.answers = bufio.NewReaderSize(c.conn, 16<<10)
	}
	if err := c.conn.SetDeadline(time.Now().Add(2 * time.Minute)); err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(c.conn, "%s %s HTTP/1.1\r\nHost: loadtest\r\n%sContent-Length: %d\r\n\r\n%s", method, path, headers, len(body), body); err != nil {
		return nil, err
	}
	return http.ReadResponse(c.answers, nil)
}

// call fails on any answer but a success. The body lasts until the next call.
func (c *caller) call(method, path, headers, body string) ([]byte, error) {
	answer, err := c.send(method, path, headers, body)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	c.body.Reset()
	if _, err = c.body.ReadFrom(answer.Body); err == nil && answer.StatusCode/100 != 2 {
		err = fmt.Errorf("%s %s: %s: %.300s", method, path, answer.Status, c.body.Bytes())
	}
	return c.body.Bytes(), err
}

func (c *caller) hangUp() {
	if c.conn != nil {
		_ = c.conn.Close()
	}
}

// timed gets a page several times, one after another.
func (c *caller) timed(path, headers string, times int) (took latencies, _ error) {
	for range times {
		began := time.Now()
		if _, err := c.call("GET", path, headers, ""); err != nil {
			return nil, err
		}
		took = append(took, time.Since(began))
	}
	return took, nil
}

type latencies []time.Duration

// percentile is in milliseconds.
func (l latencies) percentile(p int) float64 {
	if len(l) == 0 {
		return 0
	}
	slices.Sort(l)
	return milliseconds(l[(len(l)-1)*p/100])
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1e3 }
func microseconds(d time.Duration) float64 { return d.Seconds() * 1e6 }
