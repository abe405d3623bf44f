package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()

	// This counts the tokens. Read yours with `var n int; fmt.Fscan(in, &n)`.
	count := 0
	for token := ""; ; count++ {
		if _, err := fmt.Fscan(in, &token); err != nil {
			break
		}
	}
	fmt.Fprintln(out, count)
}
