package main

func translateCommand(_ streams, _ []string) error {
	return usageError("name a subcommand")
}
