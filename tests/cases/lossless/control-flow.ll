; Branches and phis of every shape, in blocks of any order.

@targets = constant [2 x ptr] [ptr blockaddress(@indirect, %second), ptr blockaddress(@indirect, %first)]
@unnamed_target = constant ptr blockaddress(@0, %1) ; ONLY: llvm >= 20

define i32 @repeated_predecessors(i8 %x, i1 %c) {
entry:
  switch i8 %x, label %join [
    i8 -1, label %other
    i8 1, label %join
    i8 2, label %join
  ], !prof !0
other:
  br i1 %c, label %join, label %join, !prof !1, !unpredictable !{}
join:
  %a = phi i32 [ 1, %other ], [ 0, %entry ], [ 1, %other ], [ 0, %entry ], [ 0, %entry ]
  %b = phi nnan float [ 0.0, %entry ], [ 0.0, %entry ], [ 0.0, %entry ], [ 1.0, %other ], [ 1.0, %other ], !own !{}
  ret i32 %a
}

define void @switches(i1 %c, i128 %w) {
  switch i1 %c, label %1 []
1:
  switch i1 %c, label %2 [
    i1 true, label %1
    i1 false, label %2
  ]
2:
  switch i128 %w, label %2 [ i128 -170141183460469231731687303715884105728, label %1 ]
}

define i32 @uses_before_definitions(ptr %p) {
  br label %define
use:
  %loaded = load i32, ptr %address
  %result = call i32 %address(i32 %loaded) ["own"(ptr %address)]
  switch i32 %value, label %use [ i32 0, label %exit ]
exit:
  ret i32 %value
define:
  %address = getelementptr i8, ptr %p, i64 1
  %value = load i32, ptr %p
  br label %use
}

define void @unreachable_blocks() {
  %nothing = phi i8
  ret void
dead:
  %none = phi i32
  %self = add i32 %self, %next
  %next = select i1 true, i32 %self, i32 %next
  %chase = getelementptr i8, ptr %chase, i32 %none
  unreachable
}

define ptr @indirect(ptr %p) {
entry:
  indirectbr ptr %p, [label %first, label %second, label %first]
first:
  %from = phi ptr [ blockaddress(@0, %1), %entry ], [ blockaddress(@0, %1), %entry ]
  ret ptr %from
second:
  indirectbr ptr blockaddress(@indirect, %second), []
}

define void @0() {
  br label %1
1:
  ret void
}

define i32 @asm_goto(i32 %x) {
entry:
  %r = callbr i32 asm sideeffect "", "=r,r,!i,!i"(i32 %x) to label %next [label %jumped, label %next]
next:
  %a = phi i32 [ %r, %entry ], [ %r, %entry ]
  callbr void asm "", ""() to label %jumped []
jumped:
  %b = phi i32 [ %a, %next ], [ %r, %entry ]
  ret i32 %b
}

define i32 @"names \FF"(i32 %"0", i32 %0, i32 %arg0, i32 %"a b") {
"1":
  %"\22\5C\0A\FF" = add i32 %"0", %0
  %-.$ = add i32 %arg0, %"a b"
  %"1x" = add i32 %-.$, %"\22\5C\0A\FF"
  br label %bb1
bb1:
  br label %1
1:
  %"x#1" = add i32 %"1x", 1
  ret i32 %"x#1"
}

!0 = !{!"branch_weights", i32 -1, i32 0, i32 1, i32 2}
!1 = !{!"branch_weights", !"expected", i32 2000, i32 1}
