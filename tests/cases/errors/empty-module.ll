; WARNING empty-module: no function
; CHECK OpMemoryModel
