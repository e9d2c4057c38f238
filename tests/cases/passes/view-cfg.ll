; Names stay text, whatever they would mean to Graphviz, and loops nest.

define void @"a\22]; b -> c [\5Cn<i>&lt;"(i1 %c) !prof !0 {
  br label %"{x|\5CN}\0A"
"{x|\5CN}\0A":
  br label %inner
inner:
  br i1 %c, label %inner, label %latch, !prof !1
latch:
  br i1 %c, label %"{x|\5CN}\0A", label %done, !prof !1
done:
  ret void
}

!0 = !{!"function_entry_count", i64 2}
!1 = !{!"branch_weights", i32 9, i32 1}

; $ llbridge opt in.ll --view-cfg -o /dev/null 2>&1 | tee cfg.dot
; digraph "a\"]; b -> c [\\n<i>&amp;lt;" {
;   label="@a\"]; b -> c [\\n<i>&amp;lt;"; labelloc=t; fontname=monospace
;   node [shape=box, style=filled, fontname=monospace, fontsize=10]
;   edge [fontname=monospace, fontsize=9]
;   b0 [label="^bb0\lcount 2\l  br\l", fillcolor="#fff9dc"]
;   b4 [label="^done\lcount 2\l  return\l", fillcolor="#fff9dc"]
;   subgraph cluster_1 { label="loop\l"; labeljust=l; fontsize=10; style="rounded,dashed"; color=gray40
;   b1 [label="^{x|\\N}\\0A\lcount 20\l  br\l", fillcolor="#ffd2a0"]
;   subgraph cluster_2 { label="loop\l"; labeljust=l; fontsize=10; style="rounded,dashed"; color=gray40
;   b2 [label="^inner\lcount 200\l  cond_br\l", fillcolor="#ff785a"]
;   }
;   b3 [label="^latch\lcount 20\l  cond_br\l", fillcolor="#ffd2a0"]
;   }
;   b0 -> b1 [label=" 2", penwidth=1.4]
;   b1 -> b2 [label=" 20", penwidth=2.1]
;   b2 -> b2 [label=" T 180", penwidth=3.0, color=royalblue]
;   b2 -> b3 [label=" F 20", penwidth=2.1]
;   b3 -> b1 [label=" T 18", penwidth=2.1, color=royalblue]
;   b3 -> b4 [label=" F 2", penwidth=1.4]
; }
; $ dot -Tsvg cfg.dot | grep -oP '<text[^>]*>\K[@^].*(?=</text>)' | sort
; @a&quot;]; b &#45;&gt; c [\n&lt;i&gt;&amp;lt;
; ^bb0
; ^done
; ^inner
; ^latch
; ^{x|\N}\0A
