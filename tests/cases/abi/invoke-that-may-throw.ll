; In a module that throws, a handler is not dead.
declare i32 @__gxx_personality_v0(...)
declare void @__cxa_throw(ptr, ptr, ptr)

define void @thrower() personality ptr @__gxx_personality_v0 {
  invoke void @__cxa_throw(ptr null, ptr null, ptr null) to label %done unwind label %handler ; ERROR unsupported: exceptions
handler:
  %thrown = landingpad { ptr, i32 } catch ptr null ; ERROR unsupported: exceptions
  br label %done
done:
  ret void
}
