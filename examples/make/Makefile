# Writes build/NAME.metal and build/NAME.json for each shader.
SPV2METAL ?= spv2metal
SHADERS := ../shaders

# spv2metal leaves an unchanged file's time stamp alone, so that nothing after it is rebuilt.
# The stamp file tells make that the step has run all the same. The folder changes when a shader is added.
build/shaders.stamp: $(SHADERS) $(wildcard $(SHADERS)/*.spv)
	$(SPV2METAL) $(SHADERS) -o build/ --with-reflection
	touch $@
