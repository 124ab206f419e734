package main

import "testing"

func TestSummaryGroupsOneCauseAcrossFiles(t *testing.T) {
	got := summarize([]outcome{
		{"a.spv", "Vertex", passed, ""},
		{"b.spv", "Geometry", refused, "OpEmitVertex at word 12: Metal has no geometry stage"},
		{"c.spv", "Geometry", refused, "c.geom:7: OpEmitVertex: Metal has no geometry stage"},
		{"d.spv", "Vertex", broken, "d.metal:3:1: error: unknown name '_41'\n  _41 = 0;"},
	})
	const want = `    2 refused: OpEmitVertex: Metal has no geometry stage
      b.spv
    1 broken: unknown name '_N'
      d.spv
     stage  files  passed  refused  broken
  Geometry      2       0        2       0
    Vertex      2       1        0       1
       all      4       1        2       1
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
