; `ptrtoaddr` is split into limbs as `ptrtoint` is.
; CHECK OpConvertPtrToU
define i128 @address(ptr %pointer) {
  %address = ptrtoaddr ptr %pointer to i128
  ret i128 %address
}
