; Landing pads and funclets.

@type = external constant ptr

declare i32 @f()
declare i32 @personality(...)

define i32 @landing_pads(ptr %p) personality ptr @personality {
entry:
  %r = invoke fastcc noundef i32 @f() cold ["deopt"(i32 1)] to label %next unwind label %pad, !prof !0
next:
  %value = phi i32 [ %r, %entry ], [ %again, %next ]
  %again = invoke i32 (i32, ...) %p(i32 %value, i8 1) to label %next unwind label %pad
assembly:
  invoke void asm sideeffect unwind "", ""() to label %assembly unwind label %bare
pad:
  %which = phi i32 [ %value, %next ], [ 0, %entry ]
  %caught = landingpad { ptr, i32 } cleanup catch ptr @type filter [1 x ptr] [ptr @type] filter [0 x ptr] zeroinitializer catch ptr null
  resume { ptr, i32 } %caught
bare:
  %ignored = landingpad { ptr, i32 } cleanup
  ret i32 0
}

define void @funclets(ptr %p) personality ptr @personality {
entry:
  %0 = invoke i32 @f() to label %exit unwind label %dispatch
second:
  %all = catchpad within %switch []
  %1 = invoke i32 @f() ["funclet"(token %all)] to label %leave unwind label %inner
leave:
  catchret from %all to label %exit
inner:
  %nested = cleanuppad within %all [i32 1, ptr %p]
  cleanupret from %nested unwind label %cleanup
dispatch:
  %state = phi i32 [ 0, %entry ]
  %switch = catchswitch within none [label %first, label %second] unwind label %cleanup
first:
  %inherited = phi i32 [ %state, %dispatch ]
  %typed = catchpad within %switch [ptr @type, i32 0, ptr null]
  catchret from %typed to label %exit
cleanup:
  %outer = cleanuppad within none []
  cleanupret from %outer unwind label %last
last:
  %final = catchswitch within none [label %handler] unwind to caller
handler:
  %2 = catchpad within %final []
  unreachable
unused:
  %3 = cleanuppad within none []
  cleanupret from %3 unwind to caller
exit:
  %how = phi i32 [ 2, %first ], [ %0, %entry ], [ %1, %leave ]
  ret void
}

!0 = !{!"branch_weights", i32 7, i32 1}
