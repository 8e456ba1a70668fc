; FLAGS --kernel nothing --kernel sum
; ERROR kernel: no function `@nothing`
define i32 @sum() { ; ERROR kernel: returns `void`
  ret i32 0
}
