// Exit with 0 for a right output, and with 1 and a reason for a wrong one. 3 says that the checker itself failed.
package main

import (
	"fmt"
	"os"
	"strings"
)

func tokens(name string) []string {
	text, _ := os.ReadFile(name)
	return strings.Fields(string(text))
}

func main() {
	given, output, answer := tokens(os.Args[1]), tokens(os.Args[2]), tokens(os.Args[3])
	if strings.Join(output, " ") == strings.Join(answer, " ") {
		return
	}

	// Decide here whether `output` is right for `given` too.
	_ = given
	fmt.Fprintln(os.Stderr, "fill in the checker")
	os.Exit(3)
}
