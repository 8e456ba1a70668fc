; CHECK SaturatedConversion
; CHECK FPRoundingMode RTP
declare i32 @__spirv_ConvertFToS_Rint_rtp_sat(float)

define i32 @convert(float %x) {
  %whole = call i32 @__spirv_ConvertFToS_Rint_rtp_sat(float %x)
  ret i32 %whole
}
