; The functions of `string.h` and `math.h`, with each way that one can end.
; CHECK-NOT LinkageAttributes
; OUT i64 5 3 -1 0 1 2 3 0 5 5 7 0x7801 8 3 3
@hello = private constant [6 x i8] c"hello\00"
@help = private constant [5 x i8] c"help\00"
@x = private constant [2 x i8] c"x\00"

declare i64 @strlen(ptr)
declare i64 @strnlen(ptr, i64)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @strchr(ptr, i32)
declare ptr @strrchr(ptr, i32)
declare ptr @memchr(ptr, i32, i64)
declare ptr @stpcpy(ptr, ptr)
declare ptr @strncat(ptr, ptr, i64)
declare ptr @strncpy(ptr, ptr, i64)
declare ptr @memset(ptr, i32, i64)
declare double @ldexp(double, i32)
declare i64 @lroundf(float)
declare float @frexpf(float, ptr)

define internal void @put(ptr %out, i64 %at, i64 %value) {
  %slot = getelementptr i64, ptr %out, i64 %at
  store i64 %value, ptr %slot
  ret void
}

define spir_kernel void @test(ptr %in, ptr %out) {
  %room = alloca [16 x i8], align 8
  %exponent = alloca i32
  %v0 = call i64 @strlen(ptr @hello)
  call void @put(ptr %out, i64 0, i64 %v0)
  %v1 = call i64 @strnlen(ptr @hello, i64 3)
  call void @put(ptr %out, i64 1, i64 %v1)
  %r2 = call i32 @strcmp(ptr getelementptr (i8, ptr @hello, i64 4), ptr getelementptr (i8, ptr @help, i64 3))
  %v2 = sext i32 %r2 to i64
  call void @put(ptr %out, i64 2, i64 %v2)
  %r3 = call i32 @strncmp(ptr @hello, ptr @help, i64 3)
  %v3 = sext i32 %r3 to i64
  call void @put(ptr %out, i64 3, i64 %v3)
  %r4 = call i32 @memcmp(ptr getelementptr (i8, ptr @help, i64 3), ptr getelementptr (i8, ptr @hello, i64 4), i64 1)
  %v4 = sext i32 %r4 to i64
  call void @put(ptr %out, i64 4, i64 %v4)
  %r5 = call ptr @strchr(ptr @hello, i32 108)
  %end5 = ptrtoint ptr %r5 to i64
  %start5 = ptrtoint ptr @hello to i64
  %v5 = sub i64 %end5, %start5
  call void @put(ptr %out, i64 5, i64 %v5)
  %r6 = call ptr @strrchr(ptr @hello, i32 108)
  %end6 = ptrtoint ptr %r6 to i64
  %start6 = ptrtoint ptr @hello to i64
  %v6 = sub i64 %end6, %start6
  call void @put(ptr %out, i64 6, i64 %v6)
  %r7 = call ptr @memchr(ptr @hello, i32 111, i64 4)
  %end7 = ptrtoint ptr %r7 to i64
  %start7 = ptrtoint ptr null to i64
  %v7 = sub i64 %end7, %start7
  call void @put(ptr %out, i64 7, i64 %v7)
  %r8 = call ptr @strchr(ptr @hello, i32 0)
  %end8 = ptrtoint ptr %r8 to i64
  %start8 = ptrtoint ptr @hello to i64
  %v8 = sub i64 %end8, %start8
  call void @put(ptr %out, i64 8, i64 %v8)
  %r9 = call ptr @stpcpy(ptr %room, ptr @hello)
  %end9 = ptrtoint ptr %r9 to i64
  %start9 = ptrtoint ptr %room to i64
  %v9 = sub i64 %end9, %start9
  call void @put(ptr %out, i64 9, i64 %v9)
  %joined = call ptr @strncat(ptr %room, ptr @help, i64 2)
  %v10 = call i64 @strlen(ptr %joined)
  call void @put(ptr %out, i64 10, i64 %v10)
  call ptr @memset(ptr %room, i32 1, i64 16)
  %second = getelementptr i8, ptr %room, i64 1
  call ptr @strncpy(ptr %second, ptr @x, i64 3)
  %r11 = load i32, ptr %room
  %v11 = sext i32 %r11 to i64
  call void @put(ptr %out, i64 11, i64 %v11)
  %r12 = call double @ldexp(double 1.0, i32 3)
  %v12 = fptosi double %r12 to i64
  call void @put(ptr %out, i64 12, i64 %v12)
  %v13 = call i64 @lroundf(float 2.5)
  call void @put(ptr %out, i64 13, i64 %v13)
  call float @frexpf(float 4.0, ptr %exponent)
  %r14 = load i32, ptr %exponent
  %v14 = sext i32 %r14 to i64
  call void @put(ptr %out, i64 14, i64 %v14)
  ret void
}
