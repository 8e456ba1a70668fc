; A constant can use only ids that come before it.
@first = addrspace(1) global ptr addrspace(1) @second
@second = addrspace(1) global ptr addrspace(1) @first ; ERROR unsupported: leads back to its own address
