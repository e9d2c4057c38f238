declare i32 @g(i32)

define i32 @f(i32 %0, ptr %p) {
  %2 = load i32, ptr %p, !range !0
  %3 = icmp eq i32 %2, 0
  br i1 %3, label %yes, label %no
yes:
  %4 = add i32 %0, 1
  br label %done
no:
  %5 = call i32 @g(i32 noundef %0)
  %6 = mul i32 %5, %5
  br label %done
done:
  %r = phi i32 [ %4, %yes ], [ %6, %no ]
  ret i32 %r
}

define i32 @other(ptr %p) {
  %v = load i32, ptr %p, !range !0
  ret i32 %v
}

!0 = !{i32 0, i32 9}

; A new instruction renumbers all that follows, and is one line.
; $ sed 's/%\([3-6]\)/%1\1/g; /%2 = load/a %3 = freeze i32 %2' in.ll | llbridge diff in.ll -
; --- in.ll
; +++ <stdin>
; changed function `f`
; @@ ^bb1 @@
;  ^bb1:
;    %2 = llvm.load %p {alignment = 4 : i64, md.range = #llvm.md<0 : i32, 9 : i32>} : !llvm.ptr -> i32
; +  %3 = llvm.freeze %2 : i32
;    %4 = llvm.icmp "eq" %2, 0 : i32
;    llvm.cond_br %4, ^yes, ^no
;  ^yes:
; [exit 1]
; $ sed 's/\[ %4, %yes \], \[ %6, %no \]/[ %6, %no ], [ %4, %yes ]/' in.ll | llbridge diff -U0 in.ll -
; --- in.ll
; +++ <stdin>
; changed function `f`
; @@ ^done @@
; -  %r = phi [%4, ^yes], [%6, ^no] : i32
; +  %r = phi [%6, ^no], [%4, ^yes] : i32
; [exit 1]
; $ sed 's/%5, %5/%5, %0/' in.ll | llbridge diff -U0 --color always in.ll - | cat -v
; ^[[1m--- in.ll^[[0m
; ^[[1m+++ <stdin>^[[0m
; ^[[1mchanged function `f`^[[0m
; ^[[36m@@ ^no @@^[[0m
; ^[[31m-^[[0m^[[31m  %6 = llvm.mul %5, %^[[0m^[[7m^[[31m5^[[0m^[[31m : i32^[[0m
; ^[[32m+^[[0m^[[32m  %6 = llvm.mul %5, %^[[0m^[[7m^[[32marg0^[[0m^[[32m : i32^[[0m
; [exit 1]
; $ sed 's/i32 9}/i32 8}/' in.ll | llbridge diff in.ll -
; --- in.ll
; +++ <stdin>
; changed node in function `f` (2 users)
; -#llvm.md<0 : i32, 9 : i32>
; +#llvm.md<0 : i32, 8 : i32>
; [exit 1]
; $ sed 's/%\([56]\)/%v\1/g' in.ll >named.ll; sed '/^yes:/,+2d; /^done:/i yes:\n%4 = add i32 %0, 1\nbr label %done' named.ll | llbridge diff -U0 named.ll -
; --- named.ll
; +++ <stdin>
; changed function `f`
; @@ ^no @@
; -^no:
; +^no:  // moved
; [exit 1]
; $ sed 's/ noundef//; s/%v/%w/; s/@other/@renamed/; /%2 =/s/, !range !0//' in.ll >many.ll; llbridge diff --stat in.ll many.ll
; --- in.ll
; +++ many.ll
;     +0     -4  removed function `other`
;     +2     -2  changed function `f`
;     +4     -0  added function `renamed`
;
;       1  symbols     function removed
;       1  symbols     function added
;       1  attributes  noundef removed
;       1  metadata    !range removed
; [exit 1]
; $ llbridge diff --stat --ignore attributes,metadata,names in.ll many.ll
; --- in.ll
; +++ many.ll
;     +1     -1  changed function `renamed`
;
;       1  names       name of a global changed
; [exit 1]
; $ llbridge diff --stat --function f --ignore metadata in.ll many.ll
; --- in.ll
; +++ many.ll
;     +1     -1  changed function `f`
;
;       1  attributes  noundef removed
; [exit 1]
; $ llbridge diff --function nothing in.ll many.ll
; llbridge: error: neither in.ll nor many.ll has a function 'nothing'
; [exit 2]
