-- Opens kernel.ll in headless Neovim, edits it, and checks what the user would see. Any error fails the test.

local PATIENCE_MS = 120000

local function eventually(what, is_true)
  assert(vim.wait(PATIENCE_MS, is_true, 10), 'never saw ' .. what)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function contains(text, part)
  return text:find(part, 1, true) ~= nil
end

local function move_to(pattern)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search('\\V' .. pattern) > 0, pattern)
end

local function hint_on(line)
  local hints = vim.tbl_map(function(each) return each.inlay_hint end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
  local hint = vim.iter(hints):find(function(each) return each.position.line == line - 1 end)
  return hint and hint.label
end

local function only_diagnostic_is(code)
  return function()
    local diagnostics = vim.diagnostic.get(0)
    return #diagnostics == (code and 1 or 0) and (not code or diagnostics[1].code == code)
  end
end

vim.cmd.edit('kernel.ll')
local buffer = vim.api.nvim_get_current_buf()
eventually('the hint for %x.at', function() return hint_on(17) == ': float addrspace(1)*' end)

-- An error after a character outside the BMP, and its repair.
vim.api.nvim_buf_set_lines(buffer, 16, 16, true, { '  %"😀" = add i32 1, %missing' })
eventually('the error', only_diagnostic_is('undefined'))
local found = vim.diagnostic.get(0)[1]
assert(found.lnum == 16 and vim.fn.getline(17):sub(found.col + 1, found.end_col) == '%missing', vim.inspect(found))
vim.api.nvim_buf_set_lines(buffer, 16, 17, true, { '  %new = addrspacecast ptr addrspace(1) %x to ptr addrspace(4)' })
eventually('the error go', only_diagnostic_is(nil))
eventually('the hint for the new line', function() return hint_on(17) == ': float addrspace(4)*' end)

-- The target changes while the server runs.
local client = vim.lsp.get_clients({ name = 'pointee' })[1]
client.settings = { pointee = { targetEnv = 'opencl1.2' } }
client:notify('workspace/didChangeConfiguration', { settings = client.settings })
eventually('the target error', only_diagnostic_is('target'))
vim.api.nvim_buf_set_lines(buffer, 16, 17, true, {})
eventually('the target error go', only_diagnostic_is(nil))

move_to('%x.at, align')
vim.lsp.buf.hover()
eventually('the hover', function() return vim.b.lsp_floating_preview ~= nil end)
local hover = text_of(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))
assert(contains(hover, 'float addrspace(1)* %x.at') and contains(hover, 'OpLoad %float %x_at'), hover)

local renamed = text_of(buffer):gsub('%%x%.at', '%%source')
vim.lsp.buf.rename('source')
eventually('the new name', function() return text_of(buffer) == renamed end)

vim.lsp.buf.code_action({ apply = true, filter = function(action) return contains(action.title, '@saxpy') end })
eventually('the SPIR-V', function() return contains(text_of(0), 'OpLoad %float %source') end)

io.stdout:write('passed\n')
