@table = global [2 x i8] zeroinitializer
@label = global ptr blockaddress(@f, %end)

define i8 @f(i8 %x, i1 %c) {
entry:
  store i8 %x, ptr getelementptr (i8, ptr @table, i64 1)
  store i8 %x, ptr getelementptr (i8, ptr @table, i64 1)
  %sum = add i8 %x, %x
  call void @g()
  call void @g()
  call void @g()
  br i1 %c, label %other, label %end
other:
  br label %end
end:
  ret i8 %sum
  uselistorder i8 %x, { 3, 0, 1, 2 }
  uselistorder label %end, { 2, 0, 1 }
}

declare void @g()

uselistorder ptr getelementptr (i8, ptr @table, i64 1), { 1, 0 }

; From 23, a block address is no use of its block. REQUIRES: llvm <= 22
; $ llbridge import in.ll -o in.mlir && grep -E 'use_order|format' in.mlir
; module attributes {llbridge.format = 2 : i64, llvm.source_filename = "in.ll"} {
;     use_order %x = 1-3 0, ^end = 1 2 0, %0 = 1 0
;   use_order @g = 2-0
; $ show() { llvm-dis -preserve-ll-uselistorder | grep uselistorder; }; diff <(llvm-as <in.ll | show) <(llbridge export in.mlir --emit bc | show)
; $ llbridge export in.mlir | grep -c uselistorder
; 0
; [exit 1]
; $ sed 's/%x = [-0-9 ]*/%gone = 1 0, ^gone = 1 0, %x = 0-4000000000/' in.mlir | llbridge export --emit bc | llvm-dis -preserve-ll-uselistorder | grep -c 'uselistorder i8'
; 0
; [exit 1]
; $ sed 's/%x = [-0-9 ]*/%x = 1 1/' in.mlir | llbridge opt 2>&1 | head -1
; <stdin>:19:15: error: this order must have each number from 0 to 1 once
; [exit 1]
