source_filename = "use-order.c"

@total = global i32 0

define i32 @sum(i32 %n) {
entry:
  %twice = add i32 %n, %n
  %square = mul i32 %n, %twice
  store i32 %square, ptr @total, align 4
  br label %done

done:                                             ; preds = %entry
  %last = load i32, ptr @total, align 4
  ret i32 %last

; uselistorder directives
  uselistorder i32 %n, { 1, 2, 0 }
}

define void @reset() {
  store i32 0, ptr @total, align 4
  ret void
}

; uselistorder directives
uselistorder ptr @total, { 2, 0, 1 }
