-- pointee for Neovim 0.12. Copy this file to the `plugin` folder of your configuration.

vim.filetype.add({ extension = { ll = 'llvm' } })

vim.lsp.config('pointee', {
  cmd = { 'pointee', 'lsp' },
  filetypes = { 'llvm' },
  root_markers = { '.git' },
  -- For example: settings = { pointee = { targetEnv = 'opencl3.0', device = 'clinfo.json' } },
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable('pointee')
